"""The shapes that an answer can have, and reading what a student typed for each. `docs/answers.md` gives the rules."""
