"""English pages for queries in another language, without the answers' own sentences."""

import re
from collections import Counter

from rig import Json

EXAMPLE = re.compile(r"\n\n- .*\n\n`(.*)`")
PLACEHOLDER = re.compile(r"\{\{[^\[].*?\}\}")


def shape_of(command: str) -> str:
    """A command without its placeholders, which are translated."""
    return PLACEHOLDER.sub("_", command)


def without_cut_examples(english: str, translated: str) -> str:
    """A query is the caption of an example that was cut from the translated page.

    So the English page loses each example that the translation lacks. Where several have the same
    shape and the translation has fewer, all of them go.
    """
    lacking = Counter(map(shape_of, EXAMPLE.findall(english)))
    lacking.subtract(map(shape_of, EXAMPLE.findall(translated)))
    return EXAMPLE.sub(lambda found: "" if lacking[shape_of(found[1])] > 0 else found[0], english)


def pages_for(queries: list[Json], english: list[Json], translated: list[Json]) -> list[Json]:
    asked = {page for query in queries for page in query["gold"]}
    bodies = {page["id"]: page["body"] for page in translated if page["id"] in asked}
    return [
        page | {"body": without_cut_examples(page["body"], bodies[page["id"]])}
        if page["id"] in bodies
        else page
        for page in english
    ]
