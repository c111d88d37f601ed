"""Matches saved by earlier releases."""

from rules.plain import JsonObject, from_plain


def from_version_1(state: JsonObject) -> JsonObject:
    """Version 2 no longer notes when a body last gave a damage report. All that it added has a default."""
    state = from_plain(JsonObject, state)
    bodies = from_plain(dict[str, JsonObject], state.get("bodies", {}))
    draft = None if state.get("draft") is None else from_plain(JsonObject, state["draft"])
    for body in (*bodies.values(), draft or {}):
        body.pop("reported_dents", None)
    return state | {"bodies": bodies, "draft": draft}
