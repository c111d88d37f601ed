"""Stand-ins for the devices, behind the same interfaces."""
