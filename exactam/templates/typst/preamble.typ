// An instructor's frame may put its own settings here.
