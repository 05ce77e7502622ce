"""What the tasks that are built on K-Means share: keys, kinds of step, mistakes and the facts to tell."""
