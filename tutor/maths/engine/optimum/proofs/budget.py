"""A limit on a proof's effort, in steps of work and never seconds, so that no result depends on the machine."""


class OutOfWork(Exception):
    """A proof was given up."""


class Budget:
    """The steps that a proof has left, each of which is a few Python operations."""

    __slots__ = ("left",)

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfWork
