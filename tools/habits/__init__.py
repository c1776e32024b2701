"""Random projects with stateful habits, on which a shortcut must agree with cold runs."""
