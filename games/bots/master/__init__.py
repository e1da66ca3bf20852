"""The strongest bot: it weighs deals by how rivals behave, and gambles when it must."""
