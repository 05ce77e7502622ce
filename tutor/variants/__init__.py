"""Certified variants: other numbers for the same exercise, as hard as it and teaching the same thing."""

from tutor.variants.exposure import exposed
from tutor.variants.family import Family, Variant, shared_hazards
from tutor.variants.fingerprints import fingerprint

__all__ = ["Family", "Variant", "exposed", "fingerprint", "shared_hazards"]
