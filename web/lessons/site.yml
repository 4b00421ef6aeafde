title: Crease
