"""The record formats of Tygem, Cyberoro and Pandanet, which are read by turning them into SGF."""
