"""How often the language and address detectors catch a wrong reply, or flag a right one."""
