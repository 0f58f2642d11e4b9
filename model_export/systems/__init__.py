"""Every system of the two papers, and Pressbox, behind one interface. `catalogue` lists them."""
