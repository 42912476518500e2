// Leapfrog integration of three bodies, with vector operators.
struct Vec {
    var x = 0.0, y = 0.0
    static let zero = Vec()
    var length: Double { return (x * x + y * y).squareRoot() }
    static func + (a: Vec, b: Vec) -> Vec { Vec(x: a.x + b.x, y: a.y + b.y) }
    static func - (a: Vec, b: Vec) -> Vec { a + -b }
    static prefix func - (v: Vec) -> Vec { Vec(x: -v.x, y: -v.y) }
    static func * (v: Vec, k: Double) -> Vec { .init(x: v.x * k, y: v.y * k) }
    static func += (a: inout Vec, b: Vec) { a = a + b }
}

func * (k: Double, v: Vec) -> Vec { return v * k }

struct Body {
    let name: String
    let mass: Double
    var position: Vec
    var velocity: Vec = .zero
}

var bodies = [
    Body(name: "sun", mass: 1000, position: .zero),
    Body(name: "rock", mass: 1, position: Vec(x: 10), velocity: Vec(y: 10)),
    Body(name: "ice", mass: 0.5, position: Vec(x: -25, y: 1), velocity: Vec(x: 0, y: -6.3)),
]

func energy() -> Double {
    var e = 0.0
    for i in 0..<bodies.count {
        let v = bodies[i].velocity.length
        e += 0.5 * bodies[i].mass * v * v
        for j in (i + 1)..<bodies.count {
            e -= bodies[i].mass * bodies[j].mass / (bodies[i].position - bodies[j].position).length
        }
    }
    return e
}

func step(dt: Double) {
    for i in bodies.indices { bodies[i].position += bodies[i].velocity * (dt / 2) }
    let pulls = bodies.map { body in
        bodies.filter { $0.name != body.name }.reduce(Vec.zero) { sum, other in
            let d = other.position - body.position
            return sum + other.mass / (d.length * d.length * d.length) * d
        }
    }
    for i in bodies.indices {
        bodies[i].velocity += dt * pulls[i]
        bodies[i].position += bodies[i].velocity * (dt / 2)
    }
}

func round3(_ x: Double) -> Double { (x * 1000).rounded() / 1000 }

let start = energy()
for tick in 1...2000 {
    step(dt: 1e-2)
    if tick % 500 == 0 {
        print("t=\(Double(tick) / 100)", bodies.map { ($0.name, round3($0.position.x), round3($0.position.y)) })
    }
}
print("drift below 0.1%:", abs((energy() - start) / start) < 0.001)
