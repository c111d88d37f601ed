"""The serial dice tower: its line protocol, finding its port, and the thread that talks to it."""
