"""What has probably happened at the table, given all that was heard and seen."""
