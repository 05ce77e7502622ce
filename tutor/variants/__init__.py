"""Certified variants: other numbers for the same exercise, as hard as it and teaching the same thing."""

from tutor.variants.exposure import exposed
from tutor.variants.family import Family, Variant
from tutor.variants.fingerprints import fingerprint
from tutor.variants.hazards import kept_hazards

__all__ = ["Family", "Variant", "exposed", "fingerprint", "kept_hazards"]
