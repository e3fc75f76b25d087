"""From works, people and venues to validated triples."""
