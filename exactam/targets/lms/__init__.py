"""Canvas and Moodle, which take variants that are drawn ahead and read only decimals."""
