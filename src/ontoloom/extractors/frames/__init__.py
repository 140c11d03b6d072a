"""Events: FrameNet frames with their roles, and whether the text asserts them."""
