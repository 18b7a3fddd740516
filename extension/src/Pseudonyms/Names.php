<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

/** Names such as "Amber Heron 417". They are drawn at random, so they say nothing of the owner. */
class Names {

	private const FIRST = [
		'Amber', 'Ashen', 'Autumn', 'Azure', 'Bronze', 'Calm', 'Cedar', 'Chalk', 'Cobalt', 'Copper', 'Coral', 'Dappled',
		'Dawn', 'Dusk', 'Flint', 'Frost', 'Golden', 'Hazel', 'Indigo', 'Ivory', 'Jade', 'Maple', 'Meadow', 'Misty',
		'Mossy', 'Olive', 'Quiet', 'Russet', 'Saffron', 'Silver', 'Slate', 'Willow',
	];
	private const SECOND = [
		'Avocet', 'Badger', 'Bittern', 'Crane', 'Curlew', 'Dipper', 'Dunlin', 'Egret', 'Falcon', 'Finch', 'Hare',
		'Hedgehog', 'Heron', 'Ibis', 'Kestrel', 'Lapwing', 'Lark', 'Linnet', 'Lynx', 'Marten', 'Merlin', 'Newt',
		'Osprey', 'Otter', 'Petrel', 'Pipit', 'Plover', 'Puffin', 'Raven', 'Swift', 'Tern', 'Wren',
	];

	public static function draw(): string {
		$pick = static fn ( array $words ) => $words[random_int( 0, count( $words ) - 1 )];
		return $pick( self::FIRST ) . ' ' . $pick( self::SECOND ) . ' ' . random_int( 100, 999 );
	}

	/** Spares a query for nearly every other name. A member may have registered one that fits. */
	public static function fits( string $name ): bool {
		return preg_match( '/^(\w+) (\w+) [1-9]\d\d$/D', $name, $words )
			&& in_array( $words[1], self::FIRST, true )
			&& in_array( $words[2], self::SECOND, true );
	}
}
