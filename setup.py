from setuptools import find_packages, setup

# pyproject.toml can find packages or list them, but not both, and two of ours stand outside `tutor/`.
setup(packages=[*find_packages(include=["tutor", "tutor.*"]), "tutor.templates", "tutor.problems"])
