"""/projector: the big screen."""
