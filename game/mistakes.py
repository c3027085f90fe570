"""Says in plain words what is wrong with a file's content."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_WORDING = {
    "extra_forbidden": "is not a known key",
    "missing": "is missing",
    "value_error": "{error}",  # from our own validators
    "enum": "should be {expected}",
    "tuple_type": "should be a list in square brackets",
    "string_type": "should be text in quotes",
    "string_too_long": "should have at most {max_length} characters",
    "string_too_short": "should not be empty",
    "too_short": "should list at least {min_length}",
    "too_long": "should list at most {max_length}",
    "greater_than_equal": "should be greater than or equal to {ge:g}",
    "less_than_equal": "should be less than or equal to {le:g}",
    **dict.fromkeys(("model_type", "dataclass_type"), "should be a table"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "should be a number"),
}


def first_mistake(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where the main mistake is, and what it is."""
    # A misspelt key also leaves a key missing; the misspelling is the cause.
    mistake = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    return mistake["loc"], described(mistake)


def described(mistake: ErrorDetails) -> str:
    """What is wrong, to follow the name of a key."""
    return _WORDING.get(mistake["type"], "is not valid").format_map(mistake.get("ctx", {}))
