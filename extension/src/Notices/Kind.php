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
	case Response = 'response';
	case Shaken = 'shaken';

	public function topic(): Topic {
		return match ( $this ) {
			self::Digest, self::Edit => Topic::Scores,
			self::Change => Topic::Alerts,
			self::Response, self::Shaken => Topic::Faq,
		};
	}

	/** @throws UnexpectedValueException */
	public function read( JsonFields $fields ): News {
		return match ( $this ) {
			self::Digest => Digest::fromJson( $fields ),
			self::Edit => Comparison::fromJson( $fields ),
			self::Change => Alert::fromJson( $fields ),
			self::Response => Response::fromJson( $fields ),
			self::Shaken => Shaken::fromJson( $fields ),
		};
	}
}
