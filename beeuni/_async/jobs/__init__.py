"""The work behind `project.run` and `project.map`. It uses the handles, and they know nothing of it."""
