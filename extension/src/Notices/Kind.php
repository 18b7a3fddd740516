<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\Edit;
use UnexpectedValueException;

enum Kind: string {
	case Digest = 'digest';
	case Edit = 'edit';
	case Change = 'change';

	public function topic(): Topic {
		return $this === self::Change ? Topic::Alerts : Topic::Scores;
	}

	/** @throws UnexpectedValueException */
	public function read( JsonFields $fields ): News {
		return match ( $this ) {
			self::Digest => Digest::fromJson( $fields ),
			self::Edit => Comparison::fromJson( $fields ),
			self::Change => Alert::fromJson( $fields ),
		};
	}
}
