"""The hits of dblp's search, as JSON."""

from kg.model import Record
from kg.sources.dblp import dblp_mention, hit_record
from kg.sources.json.items import Item, each, text, texts


def dblp_record(item: Item) -> Record:
    """From a hit, or its `info` alone. Older replies give names as plain text."""
    info = item.members.get("info", item.members)
    if not isinstance(info, dict):
        return Record(line=item.line, rejected="its info is not a JSON object")
    authors = each(info, "authors", "author")
    names = [dblp_mention(text(author, "text") or text(author), text(author, "@pid")) for author in authors]
    return hit_record({name: texts(value) for name, value in info.items() if name.isalpha()}, names, item.line)
