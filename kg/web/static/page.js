// Comforts only: every page works without them.
"use strict";

for (const block of document.querySelectorAll(".copyable")) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => copy(block.querySelector("pre"), button));
  block.prepend(button);
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from plain HTTP and from frames.
    getSelection().selectAllChildren(text);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

for (const node of document.querySelectorAll(".network a")) {
  const edges = node.closest("svg").querySelectorAll(`[data-ends~="${node.dataset.node}"]`);
  const light = (on) => () => edges.forEach((edge) => edge.classList.toggle("lit", on));
  for (const event of ["mouseenter", "focus"]) node.addEventListener(event, light(true));
  for (const event of ["mouseleave", "blur"]) node.addEventListener(event, light(false));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) {
    target.form.requestSubmit();
  } else if (key === "/" && !target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("input[type=search]")?.select();
  }
});

// A page knows only relative addresses, and the code that embeds it elsewhere needs a whole one.
for (const address of document.querySelectorAll("[data-address]")) {
  address.textContent = new URL(address.dataset.address, location.href).href;
}

// In a frame, the host page gives the heading, and a link must not open in the list's own place.
if (self !== top) {
  for (const part of document.querySelectorAll(".unframed")) part.hidden = true;
  for (const link of document.querySelectorAll("a:not([target])")) link.target = "_blank";
}
