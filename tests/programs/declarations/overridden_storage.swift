// Overrides of properties of every kind.
class A { var x = 1 { didSet { print("A") } }; var y: Int { get { 1 } set { print("Ay") } }; private(set) var z = 0; var ro: Int { 1 }; weak var w: A?; var f: () -> Int = { 1 }; final var fin = 0 }
class B: A { override var x: Int { willSet { print("Bw") } didSet { print("B", oldValue) } }; override var y: Int { didSet { print("By") } }; override var z: Int { 5 }; override var ro: Int { get { 2 } set { print("set") } }; override weak var w: A? { didSet { print("w") } }; override var f: () -> Int { get { { 2 } } set {} } }
class C: B { override var x: Int { get { super.x } set { super.x = newValue + 1 } } }
let c: A = C(); c.x += 1; c.y = 2; B().ro = 3; c.w = c; print(c.x, c.z, c.ro, c.f(), c[keyPath: \.ro])
