"""The commands as they work with --learner. None of this is imported for a machine."""
