//! Reviews, analyses and hints in words and pictures.
