"""The app's benchmark and screenshot, for `kibitz-lab`."""
