// A tiny entity system that stores components by their type.
protocol Component { static var label: String { get } }
extension Component { static var label: String { String(describing: self).lowercased() } }

struct Position: Component { var x = 0, y = 0 }
struct Velocity: Component { var dx: Int, dy: Int }
struct Fuse: Component { static let label = "timer"; var ticks: Int }

protocol AnyPool: AnyObject {
    var label: String { get }
    var size: Int { get }
    func remove(_ entity: Int)
}

final class Pool<C: Component>: AnyPool {
    var slots: [C?] = []
    var label: String { C.label }
    var size: Int { slots.lazy.filter { $0 != nil }.count }
    func remove(_ entity: Int) { if entity < slots.count { slots[entity] = nil } }
}

final class World {
    private(set) var pools: [AnyPool] = []
    private(set) var entities = 0..<0

    private func pool<C>() -> Pool<C> {
        for case let pool as Pool<C> in pools { return pool }
        pools.append(Pool<C>())
        return pool()
    }

    subscript<C: Component>(entity: Int, _: C.Type) -> C? {
        get { let slots: [C?] = pool().slots; return entity < slots.count ? slots[entity] : nil }
        set {
            let p: Pool<C> = pool()
            while p.slots.count <= entity { p.slots.append(nil) }
            p.slots[entity] = newValue
        }
    }

    func spawn(_ components: any Component...) {
        func attach<C: Component>(_ c: C) { self[entities.count, C.self] = c }
        for c in components { attach(c) }
        entities = 0..<entities.upperBound + 1
    }

    func each<A: Component, B: Component>(_ body: (inout A, B) -> Void) {
        for e in entities {
            if var a = self[e, A.self], let b = self[e, B.self] { body(&a, b); self[e, A.self] = a }
        }
    }
}

let world = World()
world.spawn(Position(), Velocity(dx: 1, dy: 2))
world.spawn(Position(x: 5), Velocity(dx: -1, dy: 0), Fuse(ticks: 2))
world.spawn(Position(y: 9))
for tick in 1...3 {
    world.each { (p: inout Position, v: Velocity) in p.x += v.dx; p.y += v.dy }
    for e in world.entities {
        world[e, Fuse.self]?.ticks -= 1
        if world[e, Fuse.self]?.ticks == 0 { world.pools.forEach { $0.remove(e) } }
    }
    print(tick, world.entities.map { world[$0, Position.self] }, world.pools.map { "\($0.label)=\($0.size)" })
}
