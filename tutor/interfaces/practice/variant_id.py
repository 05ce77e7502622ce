"""What a link holds: everything needed to draw one variant again, and nothing about a student."""

import secrets
from typing import NamedTuple

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 6


class VariantId(NamedTuple):
    name: str
    code: str

    @property
    def key(self) -> str:
        """The key that the variant is drawn from. Its capitals keep it apart from a class set's case-folded keys."""
        return f"PRACTICE {self.code}"

    @property
    def is_well_formed(self) -> bool:
        return len(self.code) == _CODE_LENGTH and set(self.code) <= set(_ALPHABET)


def fresh_variant_id(name: str) -> VariantId:
    return VariantId(name, "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)))
