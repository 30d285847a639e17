"""From two armies, a scenario and a table to the records that compiled code plays on."""
