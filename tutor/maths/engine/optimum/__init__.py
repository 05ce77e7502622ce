"""The lowest WCSS for each K: proved where that is affordable, and otherwise the best that a seeded search finds."""

from tutor.maths.engine.optimum.curve import CurveRow, optimal_curve

__all__ = ["CurveRow", "optimal_curve"]
