"""Slips in hand-typed YAML, each with its cause and its own line.

A parser stops at the first place where it cannot go on, often a line after the slip, and words that in its own terms.
These checks only explain a file that the parser refused or plainly misread; they never decide what a file means.
"""
