"""The rules of `project.map`: the names of its tasks, and what it stores on their sessions."""
