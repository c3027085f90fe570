"""Says in plain words what is wrong with a file's content."""

from pydantic import ValidationError

_WORDING = {
    "extra_forbidden": "is not a known key",
    "missing": "is missing",
    "value_error": "{error}",  # from our own validators
    "enum": "should be {expected}",
    "tuple_type": "should be a list in square brackets",
    "model_type": "should be a table",
    "string_type": "should be text in quotes",
    "string_too_long": "should have at most {max_length} characters",
    "too_short": "should list at least {min_length}",
    "too_long": "should list at most {max_length}",
    "greater_than_equal": "should be greater than or equal to {ge:g}",
    "less_than_equal": "should be less than or equal to {le:g}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "should be a number"),
}


def first_mistake(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where the main mistake is, and what it is."""
    # A misspelt key also leaves a key missing; the misspelling is the cause.
    mistake = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    wording = _WORDING.get(mistake["type"], "is not valid")
    return mistake["loc"], wording.format_map(mistake.get("ctx", {}))
