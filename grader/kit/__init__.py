"""What students are handed: the template, the public checks and the engine, and no answer."""
