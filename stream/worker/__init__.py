"""The Faust worker behind `pressbox run`."""
