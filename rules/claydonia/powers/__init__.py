"""The mutant powers, by family. None of them imports or names another."""
