"""The network that plays out the ending of a count by territory, taught by KataGo's."""
