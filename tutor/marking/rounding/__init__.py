"""The rounding policy: which results count as right work when values are rounded on the way.

The marker tries them against the answer that it is given, and the exports list them beforehand.
"""
