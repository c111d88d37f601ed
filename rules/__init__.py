"""The games and the referee that steps them. Pure: nothing here rolls, measures or reads a clock."""
