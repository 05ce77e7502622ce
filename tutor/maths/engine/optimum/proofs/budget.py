"""Effort is counted in steps of work and never in seconds, so a result does not depend on the machine."""


class OutOfWork(Exception):
    """A proof was given up."""


class Budget:
    """A step is a few Python operations."""

    __slots__ = ("left",)

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfWork
