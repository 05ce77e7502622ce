"""A whole class: rosters in, a sheet for each student, submissions back, and a gradebook out.

    rosters ─▶ sets ─▶ handouts                class.json · handout/ · teacher/
                └─▶ submissions ─▶ grades      marks/

`submissions/submission.py` says what a reader of a new kind of file must provide.
"""
