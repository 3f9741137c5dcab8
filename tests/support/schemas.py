"""What a stored format can hold, as text that a release can be held to."""

from pydantic import TypeAdapter


def fields_of(stored):
    """Each field by its path, and each of a field's fixed values."""
    schema = TypeAdapter(stored).json_schema()

    def walk(part, path, within):
        if name := part.get("$ref", "").rpartition("/")[2]:
            yield from () if name in within else walk(schema["$defs"][name], path, {*within, name})
        for field, inner in part.get("properties", {}).items():
            yield f"{path}.{field}"
            yield from walk(inner, f"{path}.{field}", within)
        yield from (f"{path}={value}" for value in part.get("enum", [part["const"]] if "const" in part else []))
        inners = (*part.get("anyOf", ()), *part.get("oneOf", ()), *part.get("prefixItems", ()), part.get("items"))
        for inner in (*inners, part.get("additionalProperties")):
            yield from walk(inner, path, within) if isinstance(inner, dict) else ()

    return set(walk(schema, "", set()))
