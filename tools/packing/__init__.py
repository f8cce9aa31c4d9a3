"""The steps of build.spec that make the exe small and quick to start."""
