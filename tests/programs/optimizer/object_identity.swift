// An object keeps its address for as long as its variable lasts, so no later object is taken for it.
final class Box { var value = 0 }

func compareIdentifiers() {
    let first = Box()
    let identifier = ObjectIdentifier(first)
    let second = Box()
    print(identifier != ObjectIdentifier(second))
}

compareIdentifiers()
