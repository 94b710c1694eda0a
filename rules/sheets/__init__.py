"""Character sheets, and the one plain text format of the form, import and export."""
