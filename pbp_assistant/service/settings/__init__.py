"""The settings of a table: those of the config file, with the changes that its GM has made by tag."""
