"""The screens that guide a host through setting the table up."""
