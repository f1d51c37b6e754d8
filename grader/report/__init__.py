"""Everything that a person sees, as pure functions of reports and an outline."""
