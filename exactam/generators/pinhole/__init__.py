"""The pinhole camera: projection, vanishing points and similar triangles."""
