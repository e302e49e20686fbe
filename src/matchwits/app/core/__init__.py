"""What every page is built on: visits, stored state, the machine in its slot, and templates."""
