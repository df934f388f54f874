"""What Java, Kotlin and C# share: a file may use a type with no import of it, so names are looked up."""
