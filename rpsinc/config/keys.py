"""Which key does what."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

# SDL's names. Any key that types a character is named by that character.
NAMED_KEYS = (
    *("up", "down", "left", "right", "space", "insert", "delete"),
    *(f"{side} {key}" for side in ("left", "right") for key in ("shift", "ctrl")),
    *(f"keypad {digit}" for digit in range(10)),
)


def _known(typed: str) -> str:
    name = " ".join(typed.lower().split())
    if not (name in NAMED_KEYS or (len(name) == 1 and name.isprintable())):
        raise ValueError("should be one character, or a name such as left, space or keypad 1")
    return name


_digit_as_text = BeforeValidator(lambda key: str(key) if type(key) is int else key)
KeyName = Annotated[str, _digit_as_text, AfterValidator(_known)]


class Keys(BaseModel, frozen=True):
    """A key for each throw and each command."""

    left_rock: KeyName = "a"
    left_paper: KeyName = "s"
    left_scissors: KeyName = "d"
    left_thumbs_down: KeyName = "f"
    right_rock: KeyName = "h"
    right_paper: KeyName = "j"
    right_scissors: KeyName = "k"
    right_thumbs_down: KeyName = "l"
    pause: KeyName = "p"
    undo: KeyName = "u"
    redo: KeyName = "y"
    review: KeyName = "c"
    hint: KeyName = "i"
    what_if: KeyName = "w"
    rules: KeyName = "r"
    camera: KeyName = "v"
    mute: KeyName = "m"
    bank: KeyName = "b"

    @model_validator(mode="after")
    def _each_does_one_thing(self) -> Self:
        names = list(dict(self).values())
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"should not use {twice} for two things")
        return self

    def with_key(self, action: str, name: str) -> "Keys":
        """With that key for that action. Whatever had the key takes the one that is set free."""
        swapped = {other: getattr(self, action) for other, key in self if key == name}
        return Keys.model_validate(dict(self) | swapped | {action: name})
